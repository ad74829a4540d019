"""Annotating, rating and an outage in Firefox and in WebKit, which Safari is built on."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from annot.campaign import people
from annot.rounds.round import ANSWERS, RATINGS
from tests.browser.annotating import open_rating
from tests.conftest import require

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = os.environ.get("LEXGOLD_GECKODRIVER") or shutil.which("geckodriver")
MINIBROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


@contextmanager
def firefox():
    require(FIREFOX and GECKODRIVER, "Firefox, and geckodriver (on the PATH, or set LEXGOLD_GECKODRIVER)")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # It has no business beyond 127.0.0.1.
    options.set_preference("intl.accept_languages", "en")
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


@contextmanager
def webkit():
    require(
        MINIBROWSER and shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "webkit2gtk-driver and xvfb"
    )
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINIBROWSER)
    options.add_argument("--automation")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}", "LANG": "C.UTF-8", "LANGUAGE": "en"}
            service = webdriver.WebKitGTKService(env={**os.environ, **display})
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def shows(self, selector, text):
        WebDriverWait(self.driver, 30, 0.1).until(
            lambda _: text in self.find(selector).text, f"{selector}: {text}"
        )

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def chord(self, modifier, key):
        ActionChains(self.driver).key_down(modifier).send_keys(key).key_up(modifier).perform()

    def answer(self, text):
        shown = int(self.find("#sentence").get_attribute("data-item"))
        self.type(text, Keys.RETURN)
        return shown


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_both_rounds_through_an_outage(engine, server, db, bring):
    with engine() as driver:
        tab = Tab(driver)
        driver.get(server.link("a"))
        tab.shows("#guide", "Give up to 3 substitutes")
        tab.type(Keys.RETURN)
        while tab.find("#sentence").get_attribute("data-item") != "3":
            tab.chord(Keys.ALT, Keys.DOWN)
        tab.type("epreuve, tests")
        tab.shows("#words", "tests → test")
        tab.type(Keys.TAB, Keys.RETURN)  # Takes the suggestion.
        given = {tab.answer(""): "épreuve;tests"}
        tab.type("aa")
        tab.shows("#unsent", "All saved")
        driver.refresh()
        tab.shows("#count", "1 / 6")

        server.kill()
        given[tab.answer("a")] = "aaa"
        given[tab.answer("bbb")] = "bbb;ccc"
        tab.chord(Keys.ALT, Keys.UP)
        tab.type(", ccc")
        tab.chord(Keys.ALT, Keys.DOWN)
        tab.chord(Keys.CONTROL, Keys.RETURN)
        tab.shows("#trouble", "out of reach")
        tab.shows("#unsent", "4 unsent")
        server.start()
        given |= {tab.answer(word): word for word in ("ddd", "eee")}
        tab.shows("#rest", "All done")
        tab.shows("#unsent", "All saved")
        assert {a.sentence: a.typed for a in ANSWERS.log.current(db) if a.kind == "words"} == given
        assert sum(a.kind != "skip" for a in ANSWERS.log.history(db)) == 7

        open_rating(db, bring)
        tab.shows("#news", "second round")
        tab.type(Keys.RETURN, "3", "0", Keys.UP, "1", "x")
        tab.find("#grades button").click()
        tab.shows("#rest", "All done")
        rater = people.named(db, "a").n
        assert [r.rating for r in RATINGS.log.history(db) if r.person == rater] == [3, 0, 1, None, 0]
