// Tells the visitor if her browser is too old for the page. This is a classic script in the oldest syntax, so that it
// runs where the page's modules cannot.

(function () {
  function isRecentEnough() {
    try {
      // Safari has lookbehind from 16.4, Chrome has `svh` from 108, and Firefox has `ariaLabel` from 119.
      return new RegExp("(?<=a)b").test("ab") && CSS.supports("height", "1svh") && "ariaLabel" in Element.prototype;
      // eslint-disable-next-line no-unused-vars
    } catch (error) {
      return false;
    }
  }
  if (isRecentEnough()) return;
  document.documentElement.className = "old-browser";
  document.body.removeAttribute("inert");
})();
