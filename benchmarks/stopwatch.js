// Times one key press or pointer move: from the event to the end of the first frame that shows a new
// picture within `box`. The picture may be changed SVG, a new <img> or a redrawn canvas.
// All that can be is set up beforehand, so that little of the time is the stopwatch's own.
(box, input) => {
  window.lap = new Promise((finish) => {
    let pressed;
    const afterPaint = new MessageChannel();
    afterPaint.port1.onmessage = () => end(performance.now() - pressed);
    const stop = () => {
      watcher.disconnect();
      requestAnimationFrame(() => afterPaint.port2.postMessage(0));
    };
    const isNewPicture = ({ target }) => (target.closest ? target : target.parentElement)?.closest(".lab-overlay, [role=status]");
    const watcher = new MutationObserver((changes) => {
      if (!pressed) return;
      if (changes.some(isNewPicture)) return stop();
      const added = changes.flatMap((change) => [...change.addedNodes]);
      const find = (what) =>
        added.map((node) => (node.matches?.(what) ? node : node.querySelector?.(what))).find(Boolean);
      if (find("img")) find("img").decode().then(stop);
      else if (find(".lab-panel svg")) stop();
    });
    watcher.observe(box, { attributes: true, characterData: true, childList: true, subtree: true });
    const canvas = CanvasRenderingContext2D.prototype;
    const { drawImage } = canvas;
    canvas.drawImage = function (...picture) {
      drawImage.apply(this, picture);
      if (pressed) stop();
    };
    const givingUp = setTimeout(() => end(null), 2000);
    function end(time) {
      clearTimeout(givingUp);
      watcher.disconnect();
      canvas.drawImage = drawImage;
      finish(time);
    }
    addEventListener(input, (event) => (pressed = event.timeStamp), { once: true, capture: true });
  });
}
