// MathJax's settings. It reads only what the Markdown parser marked as maths.
window.MathJax = {
  startup: {
    elements: [".math"],
    async pageReady() {
      await MathJax.startup.defaultPageReady();
      // The copy for screen readers is unseen, yet can be wider than the formula and overflow.
      for (const copy of document.querySelectorAll("mjx-assistive-mml")) copy.style.maxWidth = "1px";
      // A formula is a picture, so a line could break between it and its comma.
      for (const formula of document.querySelectorAll("span.math")) {
        const after = formula.nextSibling;
        if (!/^[,.;:?)]/.test(after?.data ?? "")) continue;
        after.splitText(1);
        formula.append(after);
        formula.style.whiteSpace = "nowrap";
      }
    },
  },
  // Without these two, a mistyped command is an error, not red text or a request for a file.
  tex: { packages: { "[-]": ["noundefined", "require"] } },
  // The menu's options fetch files that the site does not carry.
  options: { enableMenu: false },
};
