import '@fontsource-variable/inter/wght.css';
import { mount } from 'svelte';
import App from './app/App.svelte';
import { bridge } from './engine.ts';

mount(App, { target: document.body, props: { session: await bridge?.session() } });
