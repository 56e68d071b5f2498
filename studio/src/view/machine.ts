function rendererName(): string {
  const context = document.createElement("canvas").getContext("webgl2");
  const info = context?.getExtension("WEBGL_debug_renderer_info");
  const name = info ? String(context?.getParameter(info.UNMASKED_RENDERER_WEBGL)) : "";
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

/** With no graphics card a frame can take seconds, so the view asks less of it. */
export const inSoftware = /swiftshader|llvmpipe|software|basic render/i.test(rendererName());
