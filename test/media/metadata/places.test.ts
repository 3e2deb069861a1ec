import { expect, test } from 'vitest';
import { placeOf } from '../../../src-main/media/metadata/places.ts';

test.each([
  [38.7139, -9.1394, 'Lisbon, Portugal'],
  [38.7976, -9.39, 'Sintra, Lisbon, Portugal'],
  [48.8584, 2.2945, 'Paris, Île-de-France, France'],
  [51.5007, -0.1246, 'London, England, United Kingdom'],
  [40.758, -73.9855, 'New York City, New York, United States'],
  [40.744, -74.032, 'Hoboken, New Jersey, United States'],
  [35.6595, 139.7005, 'Tokyo, Japan'],
  [-33.8568, 151.2153, 'Sydney, New South Wales, Australia'],
  [50.941, 6.958, 'Cologne, North Rhine-Westphalia, Germany'],
  [41.9022, 12.4539, 'Vatican City'],
])('%d, %d is in %s', (lat, lon, place) => expect(placeOf({ lat, lon })).toBe(place));

test('far from any town, only the region is named', () => {
  expect(placeOf({ lat: 65.055, lon: -16.626 })).toBe('Northeast, Iceland');
});

test('a place is found across the 180th meridian', () => {
  expect(placeOf({ lat: -16.8, lon: -179.99 })).toMatch(/Fiji$/);
});

test.each([
  [30, -40],
  [0, 180],
  [90, 0],
  [-90, -180],
])('%d, %d has no name', (lat, lon) => expect(placeOf({ lat, lon })).toBeUndefined());
