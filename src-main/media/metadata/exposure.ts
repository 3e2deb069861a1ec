type Exposure = Record<'exposureSeconds' | 'aperture' | 'iso' | 'focalLength', number | null>;

const rounded = (value: number) => Number(value.toFixed(1));

/** As photographers write it: `1/250 s · f/2.8 · ISO 400 · 50 mm`. It runs in the window too. */
export const describeExposure = ({ exposureSeconds: seconds, aperture, iso, focalLength }: Exposure): string =>
  [
    seconds && `${seconds < 0.3 ? `1/${Math.round(1 / seconds)}` : rounded(seconds)} s`,
    aperture && `f/${rounded(aperture)}`,
    iso && `ISO ${iso}`,
    focalLength && `${rounded(focalLength)} mm`,
  ]
    .filter(Boolean)
    .join(' · ');
