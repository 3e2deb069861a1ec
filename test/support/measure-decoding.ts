// Run as a process of its own: `node measure-decoding.ts FILE [TIMES] [SIDE]`. With a side, it renders the picture too.
import { readFileSync } from 'node:fs';
import { decodePicture, renderJpeg } from '../../src-main/media/pictures/decode-picture.ts';

const [path, times = 1, side] = process.argv.slice(2);
let picture;
for (let done = 0; done < times; done++) picture = await decodePicture(path);
if (side) await renderJpeg(path, Number(side));

// The peak that resourceUsage gives would count the parent's memory.
const peakMegabytes = Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] / 1024);
const { user, system } = process.cpuUsage();
console.log(
  JSON.stringify({ width: picture.width, height: picture.height, peakMegabytes, seconds: (user + system) / 1e6 }),
);
