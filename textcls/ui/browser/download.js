// Fetches a file that the server has made, once.

export default function ({ data }) {
  window.textclsFetched ??= new Set();
  if (window.textclsFetched.has(data.address)) return;
  window.textclsFetched.add(data.address);
  const link = document.createElement("a");
  link.href = data.address;
  link.download = data.name;
  link.click();
}
