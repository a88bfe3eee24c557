// Tells a browser that is too old why the page does not start. It is ES5 and no module, so any can run it.
(function () {
  // Each is the last thing that the page needs to have arrived in one engine.
  var isNewEnough =
    window.HTMLScriptElement &&
    HTMLScriptElement.supports &&
    HTMLScriptElement.supports("importmap") && // Safari 16.4
    CSS.supports("color", "color-mix(in srgb, red, blue)") && // Chrome 111
    CSS.supports("selector(:has(a))"); // Firefox 121
  if (isNewEnough) return;

  var notice = document.body.appendChild(document.createElement("main"));
  notice.id = "old-browser";
  notice.appendChild(document.createElement("h1")).textContent = document.title;
  var script = /** @type {HTMLScriptElement} */ (document.querySelector("script[defer]"));
  ["en", "zh-Hans", "zh-Hant"].forEach(function (language) {
    var paragraph = notice.appendChild(document.createElement("p"));
    paragraph.lang = language;
    var request = new XMLHttpRequest();
    request.open("GET", script.src.replace(/js\/[^/]+$/, "locales/" + language + "/old-browser.json"));
    request.onload = function () {
      paragraph.textContent = JSON.parse(request.responseText)["browser.too-old"];
    };
    request.send();
  });
})();
