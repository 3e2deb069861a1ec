import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from './bridge.ts';

const call =
  <Name extends keyof Bridge>(name: Name) =>
  () =>
    ipcRenderer.invoke(name) as ReturnType<Bridge[Name]>;

contextBridge.exposeInMainWorld('hashlight', { chooseFolders: call('chooseFolders') } satisfies Bridge);
