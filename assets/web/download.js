// Hands the user a file. The program calls this too.

let count = 0;

/** Returns the file's name. */
export function download(extension, contents) {
  const anchor = document.createElement("a");
  anchor.download = `steerlab-${++count}.${extension}`;
  anchor.href = URL.createObjectURL(new Blob([contents]));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  return anchor.download;
}
