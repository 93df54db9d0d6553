// Carries messages as JSON over a WebSocket.

/** @param {string} url @returns {import("./line.js").Dial} */
export const overWebSocket = (url) => (listener) => {
  const socket = new WebSocket(url);
  socket.onopen = () => listener.opened();
  socket.onmessage = ({ data }) => listener.received(JSON.parse(data));
  socket.onclose = () => listener.closed("the connection was closed");
  return {
    send(message) {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    },
    close: () => socket.close(),
  };
};
