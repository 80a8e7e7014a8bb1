// Runs an export in ONNX's layout on ONNX Runtime's JavaScript build: `node run_export.mjs FOLDER`, beside
// `npm install onnxruntime-web`. It prints each folder that does not pass, and the totals.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(path.join(process.cwd(), "/"));
const ort = require("onnxruntime-web");
const { onnx } = require("./node_modules/onnxruntime-web/lib/onnxjs/ort-schema/protobuf/onnx.js");
const TYPES = {
  1: ["float32", Float32Array], 2: ["uint8", Uint8Array], 3: ["int8", Int8Array], 4: ["uint16", Uint16Array],
  5: ["int16", Int16Array], 6: ["int32", Int32Array], 7: ["int64", BigInt64Array], 9: ["bool", Uint8Array],
  11: ["float64", Float64Array], 12: ["uint32", Uint32Array], 13: ["uint64", BigUint64Array],
};

function tensors(folder, kind) {
  const files = fs.readdirSync(folder).filter((name) => name.startsWith(kind));
  return Object.fromEntries(files.map((name) => {
    const proto = onnx.TensorProto.decode(fs.readFileSync(path.join(folder, name)));
    if (!TYPES[proto.dataType]) throw new Error("JavaScript has no array of its dtype");
    const [type, Items] = TYPES[proto.dataType];
    return [proto.name, new ort.Tensor(type, new Items(Uint8Array.from(proto.rawData).buffer), proto.dims.map(Number))];
  }));
}

function agrees(got, want, { rtol, atol }) {
  const close = (a, b) => a === b || (a !== a && b !== b)
    || (Number.isFinite(b) && Math.abs(a - b) <= atol + rtol * Math.abs(b));
  return `${got.type} ${got.dims}` === `${want.type} ${want.dims}` && want.data.every((b, i) => close(got.data[i], b));
}

async function outcome(folder) {
  const tolerance = JSON.parse(fs.readFileSync(path.join(folder, "data.json")));
  const sets = fs.readdirSync(folder).filter((name) => name.startsWith("test_data_set_"))
    .map((name) => ["input", "output"].map((kind) => tensors(path.join(folder, name), kind)));
  const session = await ort.InferenceSession.create(fs.readFileSync(path.join(folder, "model.onnx")), { logSeverityLevel: 4 });
  try {
    for (const [inputs, wanted] of sets) {
      const got = await session.run(inputs, { logSeverityLevel: 4 });
      if (!Object.entries(wanted).every(([name, want]) => agrees(got[name], want, tolerance))) return "wrong";
    }
  } finally {
    await session.release();
  }
  return "passed";
}

ort.env.wasm.numThreads = 1;
ort.env.logLevel = "fatal";
const totals = {};
for (const name of fs.readdirSync(process.argv[2]).filter((each) => each.startsWith("test_")).sort()) {
  const said = await outcome(path.join(process.argv[2], name)).catch((error) => String(error.message ?? error));
  const lacking = /no array of|Could not find an implementation|under development/.test(said);
  const kind = lacking ? "unsupported" : ["passed", "wrong"].includes(said) ? said : "refused";
  totals[kind] = (totals[kind] ?? 0) + 1;
  if (!lacking && kind !== "passed") console.log(name, said.slice(0, 250).replaceAll("\n", " "));
}
console.log(totals);
