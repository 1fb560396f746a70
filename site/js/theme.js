// Applies the stored theme. This is not a module, so every browser runs it before the first paint.

try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // A browser may refuse storage; the page then follows the system.
}
