// MathJax's settings. It reads only what the Markdown parser marked as maths.
window.MathJax = {
  startup: { elements: [".math"] },
  // Without these two, a mistyped command is an error, not red text or a request for a file.
  tex: { packages: { "[-]": ["noundefined", "require"] } },
  // The menu's options fetch files that the site does not carry.
  options: { enableMenu: false },
};
