appId: app.hashlight.desktop
productName: Hashlight
icon: resources/icons/icon.png
directories:
  output: release
files:
  - dist
  - models
  - resources
  # The `node` package holds its executable twice.
  - '!node_modules/node/node_modules'
# The engine is a plain Node process. It cannot read an archive, and its add-ons are built for Node, not Electron.
asar: false
npmRebuild: false
publish: null
linux:
  target: [dir, tar.gz]
  category: Graphics
mac:
  target: dmg
  category: public.app-category.photography
win:
  target: nsis
