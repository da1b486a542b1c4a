"""Pressing a button or a link by its name."""


def press(page, name):
    control = page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first
    control.wait_for()
    # A control shows before the script behind it has loaded.
    page.wait_for_load_state()
    control.click()
    page.wait_for_load_state()
