"""Finds text whose contrast with what lies behind it is under 3, in one of JupyterLab's themes."""

FAINT_TEXTS = """(isLight) => {
  document.body.dataset.jpThemeLight = isLight;
  for (const animation of document.getAnimations()) animation.cancel();
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colour) => {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (element) => {
    if (element.parentElement) behind(element.parentElement);
    return luminance(getComputedStyle(element).backgroundColor);
  };
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const texts = [...document.querySelectorAll(".cv-app *:not(svg *, :disabled)")].filter(
    (element) => element.checkVisibility() && [...element.childNodes].some(isText),
  );
  const faint = texts.filter((element) => {
    const [paper, ink] = [behind(element), luminance(getComputedStyle(element).color)];
    return Math.max(paper / ink, ink / paper) < 3;
  });
  const isDark = behind(document.querySelector(".cv-app")) < 0.5;
  return [isDark, texts.length, faint.map((element) => element.outerHTML.slice(0, 80))];
}"""
