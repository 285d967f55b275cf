// Sends a browser below the floor (Safari 15.0, Chrome 90) to a plain page that says why.
(function () {
  "use strict";

  function isNewEnough() {
    var chrome = /Chrome\/(\d+)/.exec(navigator.userAgent);
    return (
      !(chrome && Number(chrome[1]) < 90) &&
      "noModule" in document.createElement("script") &&
      "replaceAll" in String.prototype &&
      "WebSocket" in window &&
      "CSS" in window &&
      // Safari gained this in 15.0.
      window.CSS.supports("aspect-ratio", "1 / 1")
    );
  }

  if (!isNewEnough()) {
    var code = /^\/join\/(\w+)/.exec(location.pathname);
    location.replace("/old-browser?code=" + (code ? code[1] : ""));
  }
})();
