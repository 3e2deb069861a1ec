import Binary from '@lucide/svelte/icons/binary';
import Copy from '@lucide/svelte/icons/copy';
import Settings from '@lucide/svelte/icons/settings';
import Shapes from '@lucide/svelte/icons/shapes';
import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
import type { Component } from 'svelte';
import ProblemsView from '../activity/ProblemsView.svelte';
import CaseStudyView from '../case-study/CaseStudyView.svelte';
import type { Icon } from '../controls/icon.ts';
import DuplicatesView from '../duplicates/DuplicatesView.svelte';
import SettingsView from '../settings/SettingsView.svelte';
import ThemesView from '../themes/ThemesView.svelte';

interface Page {
  title: string;
  icon: Icon;
  component: Component;
  /** It is not listed among the sidebar's main views. */
  aside?: boolean;
}

/** The views that need nothing but their name. Each gets a line in the sidebar, in this order. */
export const PAGES: Record<string, Page> = {
  themes: { title: 'Themes', icon: Shapes, component: ThemesView },
  duplicates: { title: 'Duplicates', icon: Copy, component: DuplicatesView },
  'case-study': { title: 'Case study', icon: Binary, component: CaseStudyView },
  problems: { title: 'Skipped files', icon: TriangleAlert, component: ProblemsView, aside: true },
  settings: { title: 'Settings', icon: Settings, component: SettingsView, aside: true },
};
