// Tells the kernel how much room a chart has, so that it is drawn at that size and never stretched.

function render({ model, el }) {
  let timer = null;
  const tell = () => {
    if (!el.clientWidth || !el.clientHeight) return; // hidden
    model.set("room", [el.clientWidth, el.clientHeight]);
    model.save_changes();
  };
  const observer = new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(tell, timer === null ? 0 : 120);
  });
  observer.observe(el);
  return () => observer.disconnect();
}
