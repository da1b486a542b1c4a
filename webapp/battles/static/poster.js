// Saves the poster as a PNG. A picture can load nothing, so its styles, photos and symbols are first put into it.
import { element, notify } from "../send.js";

const [WIDTH_PX, HEIGHT_PX] = [1654, 2339]; // A4 at 200 dots an inch
const STYLES = [
  ...["color", "display", "opacity", "fill", "fill-opacity", "paint-order"],
  ...["stroke", "stroke-width", "stroke-linecap", "stroke-linejoin", "stroke-dasharray"],
  ...["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline"],
];

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return response.blob();
}

function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.readAsDataURL(blob);
  });
}

async function selfContained(poster) {
  const copy = poster.cloneNode(true), originals = poster.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((part, index) => {
    const style = getComputedStyle(originals[index]);
    for (const name of STYLES) if (!part.hasAttribute(name)) part.setAttribute(name, style.getPropertyValue(name));
  });
  for (const image of copy.querySelectorAll("image")) {
    image.href.baseVal = await dataUrl(await fetched(image.href.baseVal));
  }
  // Two sprites may have a symbol of the same name, so each gets its sprite's number.
  const sprites = [];
  for (const use of copy.querySelectorAll("use")) {
    const [sprite, id] = use.href.baseVal.split("#");
    if (!sprites.includes(sprite)) sprites.push(sprite);
    use.href.baseVal = `#${sprites.indexOf(sprite)}-${id}`;
  }
  for (const [number, sprite] of sprites.entries()) {
    const source = (await (await fetched(sprite)).text()).replace(/( id="| href="#|url\(#)/g, `$1${number}-`);
    const symbols = new DOMParser().parseFromString(source, "image/svg+xml").documentElement.children;
    copy.querySelector("defs").append(...symbols);
  }
  copy.setAttribute("width", WIDTH_PX);
  copy.setAttribute("height", HEIGHT_PX);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

async function save() {
  const picture = element("img", { src: await dataUrl(await selfContained(document.querySelector("#poster"))) });
  await picture.decode();
  const canvas = element("canvas", { width: WIDTH_PX, height: HEIGHT_PX });
  canvas.getContext("2d").drawImage(picture, 0, 0);
  const png = await new Promise((resolve) => canvas.toBlob(resolve));
  element("a", { href: URL.createObjectURL(png), download: "foldwar-poster.png" }).click();
}

document.querySelector("#save").addEventListener("click", () => {
  notify();
  save().catch(() => notify(["The picture could not be made. Check that Foldwar is running, or print it."]));
});
