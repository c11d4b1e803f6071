// Sends each line of standard input to every client, with Socket.IO and no long polling.
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { Server } from "socket.io";

const http = createServer();
const io = new Server(http, { transports: ["websocket"], serveClient: false });
// Socket.IO's guide to tuning advises letting go of the handshake's request.
io.engine.on("connection", (connection) => {
  connection.request = null;
});
http.listen({ host: "127.0.0.1", port: 0, backlog: 16384 }, () =>
  console.log(JSON.stringify({ url: `ws://127.0.0.1:${http.address().port}` })),
);

for await (const line of createInterface({ input: process.stdin })) io.emit("event", JSON.parse(line));
process.exit();
