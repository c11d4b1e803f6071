// Sends each line of standard input to every client, with `ws`.
import { createInterface } from "node:readline";
import { WebSocket, WebSocketServer } from "ws";

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, backlog: 16384, maxPayload: 4096 });
server.on("listening", () => console.log(JSON.stringify({ url: `ws://127.0.0.1:${server.address().port}` })));
server.on("connection", (client) => {
  client.on("error", () => client.terminate());
  client.send("{}");
});

for await (const line of createInterface({ input: process.stdin })) {
  const encoded = Buffer.from(line);
  for (const client of server.clients) {
    if (client.readyState === WebSocket.OPEN) client.send(encoded, { binary: false });
  }
}
process.exit();
