// The show for a projector: a list of steps, and one key that walks it. A step draws only what has been revealed.

const FORWARD_KEYS = new Set([" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"]);
const BACK_KEYS = new Set(["ArrowLeft", "ArrowUp", "PageUp", "Backspace"]);
const show = { steps: null, step: null, frame: null };

/** Shows a step, counted from 0; or with null, the page. */
function setShowStep(step) {
  if (!byId("show")) return;
  cancelAnimationFrame(show.frame);
  show.frame = null;
  document.documentElement.classList.toggle("showing", step !== null);
  if (step === null) {
    if (show.step !== null && document.fullscreenElement) document.exitFullscreen();
    show.step = null;
    return;
  }
  show.steps ??= showSteps();
  show.step = clamp(step, 0, show.steps.length - 1);
  show.steps[show.step]();
  const isLast = show.step === show.steps.length - 1;
  byId("hint").textContent = isLast ? "The end. Esc leaves" : "Space or a click: next · ←: back · F: full screen";
  byId("show").focus();
}

function stepShow(by) {
  if (show.step === 0 && by > 0) fillScreen();
  setShowStep(show.step + by);
  history.replaceState(null, "", `#show=${show.step}`);
}

function fillScreen() {
  // A phone or a frame may not allow it, and the show then fills the window.
  if (document.fullscreenEnabled && !document.fullscreenElement) document.documentElement.requestFullscreen().catch(() => {});
}

function leaveShow() {
  history.pushState(null, "", "#");
  followAddress();
  byId("start-show").focus();
}

function slide(className, ...children) {
  byId("slide").className = className;
  byId("slide").replaceChildren(...children);
}

byId("start-show")?.addEventListener("click", () => {
  history.pushState(null, "", "#show");
  followAddress();
  fillScreen();
});
byId("show")?.addEventListener("click", ({ target }) => (target.id === "leave-show" ? leaveShow() : stepShow(1)));
byId("show")?.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || (event.target.id === "leave-show" && event.key === "Enter")) return;
  // A key that is held a little too long must not give away the next result.
  if (FORWARD_KEYS.has(event.key)) event.repeat || stepShow(1);
  else if (BACK_KEYS.has(event.key)) stepShow(-1);
  else if (event.key.toLowerCase() === "f") fillScreen();
  else if (event.key === "Escape") document.fullscreenElement ? document.exitFullscreen() : leaveShow();
  else return;
  event.preventDefault();
});
addEventListener("resize", () => show.step === null || show.frame !== null || setShowStep(show.step));
