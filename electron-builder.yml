appId: app.hashlight.desktop
productName: Hashlight
artifactName: ${name}-${version}-${os}-${arch}.${ext}
directories:
  output: release
beforePack: scripts/check-target.js
files:
  - dist
  - models
  - resources
  - LICENSE
  - '!**/*.map'
  # The `node` package holds its executable twice.
  - '!node_modules/node/node_modules'
  # These two hold every system's native files. Of the others, npm installs only this one's.
  - '!node_modules/onnxruntime-node/bin/*/!(${platform}){,/**}'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch}){,/**}'
  - '!node_modules/webgpu/dist/!(${platform}-${arch}|${platform}-universal)/**'
  # Never loaded: a runtime for browsers, and a client that LanceDB can use.
  - '!node_modules/{onnxruntime-web,openai}{,/**}'
  # It needs CUDA 11. A package trains on WebGPU, or on the processor.
  - '!node_modules/@tensorflow/tfjs-node-gpu{,/**}'
# The engine is a plain Node process. It cannot read an archive, and its add-ons are built for Node, not Electron.
asar: false
npmRebuild: false
publish: null
linux:
  target: [AppImage, tar.gz]
  icon: resources/icons/icon.png
  category: Graphics;Photography
mac:
  target: dmg
  icon: resources/icons/icon.icns
  category: public.app-category.photography
win:
  target: nsis
  icon: resources/icons/icon.ico
