// Times one key press or pointer move: from the event to the end of the first frame that shows a new
// picture within `box`. The picture may be swapped SVG, a new <img> or a redrawn canvas.
(box, input) => {
  window.lap = new Promise((finish) => {
    let pressed;
    const { drawImage } = CanvasRenderingContext2D.prototype;
    const stop = () => {
      watcher.disconnect();
      CanvasRenderingContext2D.prototype.drawImage = drawImage;
      requestAnimationFrame(() => {
        const afterPaint = new MessageChannel();
        afterPaint.port1.onmessage = () => finish(performance.now() - pressed);
        afterPaint.port2.postMessage("");
      });
    };
    const watcher = new MutationObserver((changes) => {
      const added = changes.flatMap((change) => [...change.addedNodes]);
      const find = (what) =>
        added.map((node) => (node.matches?.(what) ? node : node.querySelector?.(what))).find(Boolean);
      if (find("img")) find("img").decode().then(stop);
      else if (find(".lab-panel svg") || changes.some((c) => c.target.role === "status")) stop();
    });
    addEventListener(input, (event) => {
      pressed = event.timeStamp;
      watcher.observe(box, { childList: true, subtree: true });
      CanvasRenderingContext2D.prototype.drawImage = function (...picture) {
        drawImage.apply(this, picture);
        stop();
      };
    }, { once: true, capture: true });
    setTimeout(() => finish(null), 2000);
  });
}
