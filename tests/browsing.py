"""What the browser tests of `tracer serve` do with its page, as a user would."""

import pytest
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

SIZES = {"desktop": {"width": 1366, "height": 820}, "phone": {"width": 375, "height": 700}}

at_both_widths = pytest.mark.parametrize("app", SIZES, indirect=True)


def button(page, name, **more):
    return page.get_by_role("button", name=name, **more)


def press(page, name, **more):
    """From the keyboard, as every button is pressed here."""
    button(page, name, **more).first.press("Enter")


def go_to(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).press("Enter")


def paper(page):
    return page.frame_locator(".view:not([hidden]) iframe:not(.loading)").locator("body")


def upload(page, name, path, content=None):
    with page.expect_file_chooser() as chooser:
        press(page, name)
    file = path if content is None else {"name": path, "mimeType": "text/plain", "buffer": content.encode()}
    chooser.value.set_files(file)


def downloaded(page, name, folder, **more):
    with page.expect_download(timeout=120_000) as download:
        press(page, name, **more)
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def paste(control, text):
    control.evaluate(
        """(control, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            control.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
        }""",
        text,
    )


def assert_usable(page, axe):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    violations = axe(page)
    assert not violations, violations
