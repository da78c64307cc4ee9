// Building the page. Names and reasons are other people's text, so they enter it only as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Other people's text may run from right to left, and would then take the digits and punctuation beside it along.
const isolated = (text) => element("bdi", {}, text);
const isolatedInTitle = (text) => `\u2068${text}\u2069`;

const NUMBERS = new Intl.NumberFormat("en");
const whole = (number) => NUMBERS.format(number);
const signed = (number) => (number > 0 ? "+" : "") + whole(number);
const roundCounts = (wins, losses, ties) => `${whole(wins)} won, ${whole(losses)} lost, ${whole(ties)} tied`;
const sequence = (length) => Array.from({ length }, (_, index) => index);
const clamp = (number, low, high) => Math.min(high, Math.max(low, number));
const slices = (items, size) =>
  sequence(Math.ceil(items.length / size)).map((index) => items.slice(index * size, (index + 1) * size));
const joined = (nodes, separator) => nodes.flatMap((node, index) => (index ? [separator, node] : [node]));
const collator = new Intl.Collator("en", { numeric: true });

function focusInView(node) {
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block: "nearest", inline: "nearest" });
}
