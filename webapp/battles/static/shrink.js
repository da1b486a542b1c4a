// Makes a large photo smaller before it crosses the Wi-Fi.

// As in vision/decode: the reader halves a JPEG for as long as its long side stays this long.
const WORKING_SIDE_PX = 1500;
const QUALITY = 0.95;

/** The photo at the size that the reader would reduce it to. Any other file, or any failure, gives it back as it is. */
export async function shrink(photo) {
  if (photo.type !== "image/jpeg") return photo;
  try {
    const bitmap = await createImageBitmap(photo, { imageOrientation: "from-image" });
    let picture = bitmap;
    // By halves, since Safari skips pixels in a larger step and faint pencil would break up.
    while (Math.max(picture.width, picture.height) >= 2 * WORKING_SIDE_PX) picture = halved(picture);
    const smaller = picture !== bitmap && (await new Promise((done) => picture.toBlob(done, photo.type, QUALITY)));
    bitmap.close();
    return smaller && smaller.size < photo.size ? new File([smaller], photo.name, { type: photo.type }) : photo;
  } catch {
    return photo;
  }
}

function halved(picture) {
  const [width, height] = [picture.width, picture.height].map((side) => Math.floor(side / 2));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(picture, 0, 0, 2 * width, 2 * height, 0, 0, width, height);
  return canvas;
}
