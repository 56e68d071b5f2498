/** In hexadecimal. `crypto.randomUUID` is missing where a page comes over plain HTTP. */
export const randomName = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(16).padStart(8, "0")).join(
    "",
  );
