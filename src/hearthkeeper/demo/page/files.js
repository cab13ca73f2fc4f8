// Files on their way to the bot, from the command line or a form.

const LARGEST_FILE = 20 << 20; // in base64, it must fit in what the server takes

// Empty if the file will do.
export function sizeFault(file) {
  if (!file || file.size <= LARGEST_FILE) return "";
  return `${file.name} is too large. The demo takes files of up to ${LARGEST_FILE >> 20} MB.`;
}

// A file that can't be read, because it was changed or moved after it was chosen, is as if none was chosen.
function encoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => resolve(null);
    reader.readAsDataURL(file);
  });
}

export async function withFilesEncoded(body) {
  const ready = { ...body };
  for (const [key, value] of Object.entries(body)) if (value instanceof File) ready[key] = await encoded(value);
  if (body.values && body.form) ready.values = await withFilesEncoded(body.values);
  return ready;
}
