"""What "one screen a turn" means."""

_CONTROLS = "a[href], button, input, select, summary, [role=button], [tabindex='0']"
_IS_IN_VIEW = """(parts) => parts.map((part) => {
  const { left, top, right, bottom, height } = part.getBoundingClientRect();
  return height > 0 && left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
})"""
_THAT_SCROLL = """(parts) => parts
  .filter((part) => part.matches("html") || /auto|scroll/.test(getComputedStyle(part).overflow))
  .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
  .map((part) => `${part.tagName} ${part.className}`)"""
_THAT_SHOW = "(parts) => parts.filter((part) => part.checkVisibility()).map((part) => part.innerText)"


def assert_fits_one_screen(page, selectors, most_controls=8):
    """All that the selectors match is wholly in view, and neither the page nor a part of it scrolls."""
    for selector in selectors:
        assert set(page.eval_on_selector_all(selector, _IS_IN_VIEW)) == {True}, selector
    scrolling = page.eval_on_selector_all("*", _THAT_SCROLL)
    assert not scrolling, scrolling
    controls = page.eval_on_selector_all(_CONTROLS, _THAT_SHOW)
    assert len(controls) <= most_controls, controls
