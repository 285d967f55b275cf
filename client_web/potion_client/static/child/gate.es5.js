// Sends a browser below the floor (Safari 15.0, Chrome 90) to a plain page that says why,
// and loads the page again if a part of it is lost on the way.
(function () {
  "use strict";

  var FIRST_WAIT_MS = 2000;
  var LONGEST_WAIT_MS = 30000;
  var STALLED_MS = 30000;
  // The history's state outlasts a reload, even where storage is blocked.
  var tries = (history.state && history.state.tries) || 0;
  var retrying = false;

  // Chrome gained this in 90.
  function listenersTakeSignals() {
    var asked = false;
    var options = Object.defineProperty({}, "signal", {
      get: function () {
        asked = true;
        return undefined;
      },
    });
    document.createElement("p").addEventListener("click", function () {}, options);
    return asked;
  }

  // By features alone: what a browser says of its name and version is often made up.
  function isNewEnough() {
    return (
      "noModule" in document.createElement("script") &&
      "replaceAll" in String.prototype &&
      "WebSocket" in window &&
      "CSS" in window &&
      // Safari gained this in 15.0.
      window.CSS.supports("aspect-ratio", "1 / 1") &&
      listenersTakeSignals()
    );
  }

  // Asks first: a reload with no Wi-Fi ends on the browser's error page, which never tries again.
  function reloadIfReachable() {
    var probe = new XMLHttpRequest();
    probe.open("GET", "/static/child/gate.es5.js");
    probe.timeout = STALLED_MS;
    probe.onloadend = function () {
      if (probe.status !== 200) return retryLater();
      history.replaceState({ tries: tries }, "");
      location.reload();
    };
    probe.send();
  }

  // Longer each time, and out of step with the other tablets.
  function retryLater() {
    var waitMs = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * Math.pow(2, tries++));
    retrying = true;
    setTimeout(reloadIfReachable, waitMs * (1 + Math.random() / 2));
  }

  function watchLoading() {
    function lost() {
      if (!retrying) retryLater();
    }
    var stalled = setTimeout(lost, STALLED_MS);
    // A module that fails, however deep, is reported on the script that began the imports.
    /** @param {Event} event */
    function failed(event) {
      if (event.target instanceof Element && event.target.matches("script, [rel=stylesheet]")) lost();
    }
    document.addEventListener("error", failed, true);
    document.addEventListener("DOMContentLoaded", function () {
      clearTimeout(stalled);
    });
    addEventListener("load", function () {
      if (tries && !retrying) history.replaceState(null, "");
    });
  }

  if (isNewEnough()) watchLoading();
  else {
    var code = /^\/join\/(\w+)/.exec(location.pathname);
    location.replace("/old-browser?code=" + (code ? code[1] : ""));
  }
})();
