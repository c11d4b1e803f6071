// Sends each line of standard input to every client, with uWebSockets.
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

// The package's own entry would fall back on `ws` where it has no build for this Node.
const build = `uws_${process.platform}_${process.arch}_${process.versions.modules}.node`;
const uws = createRequire(import.meta.url)(
  `./node_modules/@trufflesuite/uws-js-unofficial/binaries/${build}`,
);

const app = uws.App().ws("/*", {
  maxPayloadLength: 4096,
  open(client) {
    client.subscribe("table");
    client.send("{}");
  },
});
app.listen("127.0.0.1", 0, (listener) => {
  console.log(JSON.stringify({ url: `ws://127.0.0.1:${uws.us_socket_local_port(listener)}` }));
});

for await (const line of createInterface({ input: process.stdin })) app.publish("table", line);
process.exit();
