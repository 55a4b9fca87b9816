import { serveSample } from "./sampleServer.js";

const { url } = await serveSample();
process.on("SIGINT", () => process.exit());
console.log(`The sample is at ${url} until you press Ctrl+C.`);
