// Tries a socket as the game would, and shows how far it got. tablet_check.py is the other end.
(function () {
  "use strict";

  var check = /** @type {HTMLElement} */ (document.getElementById("check"));
  var outcome = "no_socket";
  var timer = setTimeout(show, Number(check.getAttribute("data-within-ms")));

  function show() {
    clearTimeout(timer);
    for (var index = 0; index < check.children.length; index++) {
      var part = /** @type {HTMLElement} */ (check.children[index]);
      part.hidden = part.id !== outcome;
    }
  }

  var socket = new WebSocket(location.origin.replace("http", "ws") + check.getAttribute("data-socket"));
  var answered = false;
  socket.binaryType = "arraybuffer";
  socket.onopen = function () {
    outcome = "socket_cut";
  };
  socket.onmessage = function (event) {
    if (answered) {
      outcome = "ready";
      show();
    } else socket.send(event.data);
    answered = true;
  };
  socket.onclose = show;
})();
