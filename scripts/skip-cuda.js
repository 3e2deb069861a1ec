// On Linux, onnxruntime-node's `postinstall` downloads CUDA libraries that Hashlight never loads, and fails the whole
// install where it cannot. A checkout turns that off in .npmrc, but a package has no say in its dependencies' settings.
// So this `install` script, which npm runs first, leaves empty files where the download would go.
import { closeSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const isDecided = process.env.ONNXRUNTIME_NODE_INSTALL ?? process.env.npm_config_onnxruntime_node_install;

if (process.platform === 'linux' && process.arch === 'x64' && !isDecided) {
  const runtime = dirname(createRequire(import.meta.url).resolve('onnxruntime-node/package.json'));
  for (const name of ['cuda', 'shared', 'tensorrt'])
    closeSync(openSync(join(runtime, 'bin/napi-v6/linux/x64', `libonnxruntime_providers_${name}.so`), 'a'));
}
