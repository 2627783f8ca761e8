// On a slow computer, anywidget and ipywidgets each stop waiting after two seconds, for good.
function mendWhatCameTooLate(model) {
  const manager = model.widget_manager, id = model.get("whole"), tried = new WeakSet();
  let isShown = false;
  const clock = setInterval(async () => {
    if (!manager.has_model(id)) return;
    const whole = await manager.get_model(id);
    listenAgain(whole, whole._handle_comm_msg, tried);
    isShown ||= Object.keys(whole.views ?? {}).length > 0;
    if (isShown || !document.querySelector(".jp-OutputArea-output.jupyter-widgets")) return;
    isShown = true; // JupyterLab has said "model not found" after a reload, so it must look again
    for (const { outputs } of manager.context?.model.cells ?? []) {
      for (let place = 0; place < outputs?.length; place++) {
        const shown = outputs.get(place).data["application/vnd.jupyter.widget-view+json"];
        if (shown?.model_id === id) outputs.get(place).setData({});
      }
    }
  }, 1000);
  return () => clearInterval(clock);
}

// A script that loads too late is shown, but anywidget refuses every message to it.
function listenAgain(part, handleMessage, tried) {
  for (const child of part.get("children") ?? []) listenAgain(child, handleMessage, tried);
  if (!part.has("_esm") || tried.has(part)) return;
  tried.add(part);
  part._handle_comm_msg({ content: { data: {} } }).catch(() => {
    part.comm?.on_msg(handleMessage.bind(part));
    part.comm?.send({ method: "request_state" });
    part.trigger("listening");
  });
}
