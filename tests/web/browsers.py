"""Chromium and Firefox behind the same few actions, all by real mouse and key events.

Playwright drives only its own build of Firefox, so the system's is driven by Mozilla's Marionette.
"""

import base64
import re
import time

from marionette_driver.keys import Keys


class Tab:
    def open(self, html, fragment="", width=1200, height=800):
        self.resize(width, height)
        self.goto("about:blank")
        self.goto(html.as_uri() + fragment)
        return self

    def each(self, selector, expression):
        """The expression's value for each `node` that is laid out."""
        nodes = f"[...document.querySelectorAll({selector!r})].filter((node) => node.checkVisibility())"
        return self.js(f"{nodes}.map((node) => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.innerText.trim().replace(/\\s+/g, ' ')")

    def box(self, selector):
        return self.each(selector, "node.getBoundingClientRect().toJSON()")[0]

    def middle(self, selector):
        box = self.box(selector)
        return int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)

    def is_in_sight(self, selector):
        """On the screen, and under nothing else."""
        x, y = self.middle(selector)
        return self.js(f"document.querySelector({selector!r}).contains(document.elementFromPoint({x}, {y}))")

    def click(self, selector):
        self.js(f"document.querySelector({selector!r}).scrollIntoView({{block: 'nearest', inline: 'center'}})")
        self.click_at(*self.middle(selector))

    def wait_for(self, expression):
        deadline = time.monotonic() + 30
        while not self.js(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.02)


class Chromium(Tab):
    def __init__(self, page):
        self.page = page
        self.goto, self.js, self.reload, self.type = page.goto, page.evaluate, page.reload, page.keyboard.type

    def resize(self, width, height):
        self.page.emulate_media(color_scheme="light")
        self.page.set_viewport_size({"width": width, "height": height})

    def click_at(self, x, y, count=1):
        self.page.mouse.click(x, y, click_count=count)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pdf(self):
        return self.page.pdf(format="A4")


class Firefox(Tab):
    def __init__(self, driver):
        self.driver = driver
        self.goto, self.reload = driver.navigate, driver.refresh

    def js(self, expression):
        return self.driver.execute_script(f"return {expression}", sandbox=None)

    def resize(self, width, height):
        across, down = self.js("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_rect(width=width + across, height=height + down)

    def click_at(self, x, y, count=1):
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(x, y, duration=0)
        for _ in range(count):
            mouse.click()
        mouse.perform()
        self.driver.actions.release()

    def press(self, *keys):
        for key in keys:
            chord = [getattr(Keys, re.sub("(?<=.)(?=[A-Z])", "_", part).upper(), part) for part in key.split("+")]
            keyboard = self.driver.actions.sequence("key", "keyboard")
            for part in chord:
                keyboard.key_down(part)
            for part in reversed(chord):
                keyboard.key_up(part)
            keyboard.perform()

    def type(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def pdf(self):
        return base64.b64decode(self.driver._send_message("WebDriver:Print", {"shrinkToFit": False}, key="value"))
