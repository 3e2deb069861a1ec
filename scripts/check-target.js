import { Arch } from 'electron-builder';

/**
 * A package takes its Node and its add-ons from `node_modules`, so one for another system would build, and never start.
 * @param {import('electron-builder').AfterPackContext} context
 */
export default function checkTarget({ electronPlatformName, arch }) {
  const [target, host] = [`${electronPlatformName} ${Arch[arch]}`, `${process.platform} ${process.arch}`];
  if (target !== host) throw new Error(`A package for ${target} must be built on ${target}, and this is ${host}.`);
}
