// A page opened from disk may not fetch other pages, which search does to quote from them.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;

// Whatever scrolls sideways must be within reach of the keyboard.
const scrolling = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
for (const box of document.querySelectorAll("article :is(pre, .table-wrapper, .math-wrapper, .rich)")) {
  scrolling.observe(box);
}
