import { expect, test } from 'vitest';
import { photoFinder } from '../../src-main/library/photo-names.ts';

const names = ['Cafe\u0301.jpg', '2019/IMG_1.JPG', '2020/IMG_1.JPG', '2020/IMG_2.jpg', '2020/IMG_2.png', 'v1.2.jpg'];
const find = photoFinder(
  '/trips',
  names.map((name, id) => ({ id, path: `/trips/${name}` })),
);

test.for([
  ['café.JPG', [0]],
  ['./2019/IMG_1.JPG', [1]],
  ['2020\\img_1.jpg', [2]],
  ['/trips/2020/IMG_1.JPG', [2]],
  ['D:\\old\\trips\\2019\\IMG_1.JPG', [1]],
  ['IMG_2.jpg', [3]],
  ['IMG_2', [3, 4]],
  ['v1.2', [5]],
  ['IMG_1.JPG', 'ambiguous'],
  ['2021/IMG_2.jpg', []],
  ['G_2.jpg', []],
  ['', []],
])('%j names %j', ([name, expected]) => {
  expect(find(name)).toEqual(expected);
});
