import Aperture from '@lucide/svelte/icons/aperture';
import Calendar from '@lucide/svelte/icons/calendar';
import Camera from '@lucide/svelte/icons/camera';
import FileImage from '@lucide/svelte/icons/file-image';
import Folder from '@lucide/svelte/icons/folder';
import MapPin from '@lucide/svelte/icons/map-pin';
import Minus from '@lucide/svelte/icons/minus';
import Ratio from '@lucide/svelte/icons/ratio';
import Star from '@lucide/svelte/icons/star';
import Sun from '@lucide/svelte/icons/sun';
import Tag from '@lucide/svelte/icons/tag';
import type { AppState } from '../app/app-state.svelte.ts';
import type { Search } from '../app/places.ts';
import type { Actions } from '../controls/menu.ts';

const FILTERS = [
  { label: 'Date', icon: Calendar, prefix: 'date:', examples: '2019, June 2020, last summer, 2018..2020' },
  { label: 'Place', icon: MapPin, prefix: 'place:', examples: 'A town, a region or a country' },
  { label: 'Keyword', icon: Tag, prefix: 'keyword:', examples: 'family' },
  { label: 'Folder', icon: Folder, prefix: 'folder:', examples: 'holidays' },
  { label: 'Rating', icon: Star, prefix: 'rating:', examples: '5, 4+, 1-3' },
  { label: 'Camera', icon: Camera, prefix: 'camera:', examples: 'canon' },
  { label: 'Lens', icon: Aperture, prefix: 'lens:', examples: 'RF 24-70mm' },
  { label: 'ISO', icon: Sun, prefix: 'iso:', examples: '100, >3200, 100-400' },
  { label: 'File type', icon: FileImage, prefix: 'type:', examples: 'raw, jpeg, heic' },
  { label: 'Orientation', icon: Ratio, prefix: 'orientation:', examples: 'portrait, landscape, square, panorama' },
  { label: 'Without', icon: Minus, prefix: '-', examples: 'Something that the photo should not show' },
];

/** A filter as it is typed: `place:"New York"`. */
export function filterText(prefix: string, value: string): string {
  const bare = value.replace(/["“”]/g, '');
  return prefix + (/\s/.test(bare) ? `"${bare}"` : bare);
}

/** Each filter is written into the search as it could have been typed, which is how its syntax is learnt. */
export const filterMenu = ({ overlays, navigation }: AppState, search: Search): Actions => [
  FILTERS.map(({ label, icon, prefix, examples }) => ({
    label: `${label}…`,
    icon,
    run: () =>
      overlays.ask({
        title: label,
        field: { label, placeholder: examples },
        action: 'Filter',
        onanswer: (value: string) =>
          navigation.go({ ...search, text: `${search.text} ${filterText(prefix, value)}`.trim() }),
      }),
  })),
];
