/** The library's format, kept in SQLite's `user_version`. It covers the LanceDB tables and the thumbnails too. */
export const FORMAT_VERSION = 3;

const FOLDERS = `
  -- Values are JSON.
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- One that is vacated has gone, and its photos were deleted or found elsewhere. It is not listed, unless it returns.
  CREATE TABLE folders (path TEXT PRIMARY KEY, vacated INTEGER NOT NULL DEFAULT 0) STRICT;

  -- A full path, or a pattern for names.
  CREATE TABLE exclusions (entry TEXT PRIMARY KEY) STRICT;

  -- Each folder's device and inode at the last scan, which tell an emptied folder from an empty mount point.
  CREATE TABLE seen_folders (path TEXT PRIMARY KEY, identity TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- Each folder that a scan has read, for as long as it is there or has photos. digest is of the files that its rows are in
  -- line with, if they are. revision counts the photos that have come and gone.
  CREATE TABLE photo_folders (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    digest TEXT,
    revision INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  -- With a stamp, the file itself is at fault and is left alone until it changes. Without, it is tried every time.
  -- With no reason, it never claimed to be a photo, and is not worth a mention.
  CREATE TABLE skipped (path TEXT PRIMARY KEY, reason TEXT, stamp TEXT) STRICT;

  -- Other programs' libraries, which hold something that the user may miss.
  CREATE TABLE other_libraries (path TEXT PRIMARY KEY) STRICT;
`;

// Ids are AUTOINCREMENT so that none is ever used twice: the other stores are keyed by them.
const PHOTOS = `
  -- A picture is what a file shows, which its copies share. It has one embedding and one thumbnail.
  -- The last four columns say how it scores on texts in general.
  CREATE TABLE pictures (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    fingerprint TEXT NOT NULL UNIQUE,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    mean REAL NOT NULL,
    spread REAL NOT NULL,
    hub REAL NOT NULL,
    lift REAL
  ) STRICT;

  -- A photo is a file. It has no picture only while one waits to be computed. A RAW with a twin, the JPEG of the same
  -- shot, has borrowed the twin's picture. metadata is what the file itself says, and sidecars what they say, both as JSON.
  -- file_name is what follows the last slash of either kind.
  CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path TEXT NOT NULL UNIQUE,
    bytes INTEGER NOT NULL,
    modified REAL NOT NULL,
    changed REAL NOT NULL,
    inode REAL NOT NULL,
    picture_id INTEGER REFERENCES pictures ON DELETE SET NULL,
    offline INTEGER NOT NULL DEFAULT 0,
    raw INTEGER NOT NULL,
    shot TEXT,
    twin_id INTEGER REFERENCES photos ON DELETE SET NULL,
    borrowed INTEGER NOT NULL DEFAULT 0,
    sidecar_stamp TEXT NOT NULL,
    format TEXT NOT NULL,
    metadata TEXT NOT NULL,
    sidecars TEXT NOT NULL,
    folder_id INTEGER NOT NULL REFERENCES photo_folders,
    file_name TEXT AS (substr(path, length(rtrim(path, replace(replace(path, '/', ''), '\\', ''))) + 1))
  ) STRICT;
  CREATE INDEX photos_by_folder ON photos (folder_id);
  CREATE INDEX photos_by_picture ON photos (picture_id);
  CREATE INDEX photos_by_shot ON photos (raw, shot);
  CREATE INDEX photos_by_twin ON photos (twin_id) WHERE twin_id NOTNULL;
  CREATE INDEX photos_offline ON photos (file_name) WHERE offline;

  -- A text is a caption's words, which equal captions share. It has one embedding. level is how it scores on pictures in general.
  CREATE TABLE texts (id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL UNIQUE, level REAL) STRICT;

  -- stamp covers the file and the photos that it could name. While it holds, the file is not read again.
  CREATE TABLE caption_files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    stamp TEXT NOT NULL,
    warning TEXT
  ) STRICT;

  -- One with no file comes from the photo's metadata, or from the user.
  CREATE TABLE captions (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    text_id INTEGER NOT NULL REFERENCES texts,
    file_id INTEGER REFERENCES caption_files ON DELETE CASCADE
  ) STRICT;
  CREATE INDEX captions_by_photo ON captions (photo_id);
  CREATE INDEX captions_by_text ON captions (text_id);
  CREATE INDEX captions_by_file ON captions (file_id);

  -- A trained pair of hash functions, which names its tables of codes by id. snapshot and heads are JSON.
  CREATE TABLE hashers (
    id TEXT PRIMARY KEY,
    method TEXT NOT NULL,
    bits INTEGER NOT NULL,
    active INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    heads TEXT NOT NULL,
    UNIQUE (method, bits)
  ) STRICT;

  -- In a large library: the two matrices of hashing/refiner.ts, as little-endian float32.
  CREATE TABLE refiners (
    hasher_id TEXT PRIMARY KEY REFERENCES hashers ON DELETE CASCADE,
    decoder BLOB NOT NULL,
    projection BLOB NOT NULL
  ) STRICT;
`;

/** What the user typed or collected: all that cannot be made again from the photos. */
const KEPT = `
  -- It outlives its photo's row, and finds the photo again by the other columns. mark is its time of capture, or else its size.
  CREATE TABLE kept_photos (
    id INTEGER PRIMARY KEY,
    photo_id INTEGER REFERENCES photos ON DELETE SET NULL,
    path TEXT NOT NULL,
    fingerprint TEXT,
    mark TEXT NOT NULL
  ) STRICT;
  CREATE INDEX kept_by_photo ON kept_photos (photo_id);
  CREATE INDEX kept_by_path ON kept_photos (path);

  CREATE TABLE own_words (
    kept_id INTEGER NOT NULL REFERENCES kept_photos,
    kind TEXT NOT NULL CHECK (kind IN ('caption', 'keyword')),
    text TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (kept_id, kind, text)
  ) STRICT;

  CREATE TABLE collections (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE) STRICT;

  CREATE TABLE collected (
    collection_id INTEGER NOT NULL REFERENCES collections ON DELETE CASCADE,
    kept_id INTEGER NOT NULL REFERENCES kept_photos,
    UNIQUE (collection_id, kept_id)
  ) STRICT;
  CREATE INDEX collected_by_kept ON collected (kept_id);

  -- literal is a JSON list.
  CREATE TABLE saved_searches (name TEXT PRIMARY KEY COLLATE NOCASE, text TEXT NOT NULL, literal TEXT NOT NULL) STRICT;
`;

const staleOn = (name: string, event: string, photoIds: string) => `
  CREATE TRIGGER stale_${name} AFTER ${event} BEGIN INSERT INTO stale ${photoIds} ON CONFLICT DO NOTHING; END;`;
const keptPhoto = (row: string) => `SELECT photo_id FROM kept_photos WHERE id = ${row}.kept_id AND photo_id NOTNULL`;

/** How many photos' traits are packed together. */
export const TRAIT_PAGE = 1_024;

const emptyPageOn = (event: string, row: string) => `
  CREATE TRIGGER empty_page_on_${event} AFTER ${event} ON traits BEGIN
    INSERT INTO trait_pages VALUES (${row}.photo_id / ${TRAIT_PAGE}, NULL)
    ON CONFLICT DO UPDATE SET columns = NULL WHERE columns NOTNULL;
  END;`;

/** What search reads. It follows from the tables above: a change to those lists the photo as stale. */
const DERIVED = `
  -- For filters and sorting. moment is in milliseconds: on the camera's clock if dated, and else the file's time.
  -- aspect is the width of a height of 1,000.
  CREATE TABLE traits (
    photo_id INTEGER PRIMARY KEY REFERENCES photos ON DELETE CASCADE,
    picture INTEGER NOT NULL,
    twin INTEGER NOT NULL,
    moment INTEGER NOT NULL,
    dated INTEGER NOT NULL,
    aspect INTEGER NOT NULL,
    format INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    iso INTEGER NOT NULL,
    hemisphere INTEGER NOT NULL
  ) STRICT;

  -- The same as little-endian columns, which load at once. trait-pages.ts has the layout.
  CREATE TABLE trait_pages (page INTEGER PRIMARY KEY, columns BLOB) STRICT;
  CREATE INDEX empty_trait_pages ON trait_pages (page) WHERE columns ISNULL;
  ${emptyPageOn('insert', 'new')}
  ${emptyPageOn('delete', 'old')}

  -- By photo id. It is given words that are already split and folded.
  CREATE VIRTUAL TABLE words USING fts5(
    caption, keyword, place, name, folder, camera, lens,
    content = '', contentless_delete = 1, tokenize = 'ascii'
  );

  CREATE TABLE keywords (
    photo_id INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
    text TEXT NOT NULL,
    PRIMARY KEY (photo_id, text)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX keywords_by_text ON keywords (text);

  -- The towns, regions and countries that photos name.
  CREATE TABLE places (folded TEXT PRIMARY KEY, name TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE stale (photo_id INTEGER PRIMARY KEY) STRICT;
  ${staleOn('new', 'INSERT ON photos', 'VALUES (new.id)')}
  ${staleOn('changed', 'UPDATE OF path, picture_id, twin_id, metadata, sidecars ON photos', 'VALUES (new.id)')}
  ${staleOn('gone', 'DELETE ON photos', 'VALUES (old.id)')}
  ${staleOn('captioned', 'INSERT ON captions WHEN new.file_id NOTNULL', 'VALUES (new.photo_id)')}
  ${staleOn('uncaptioned', 'DELETE ON captions WHEN old.file_id NOTNULL', 'VALUES (old.photo_id)')}
  ${staleOn('typed', 'INSERT ON own_words', keptPhoto('new'))}
  ${staleOn('erased', 'DELETE ON own_words', keptPhoto('old'))}
  ${staleOn('found', 'UPDATE OF photo_id ON kept_photos WHEN new.photo_id NOTNULL', 'VALUES (new.photo_id)')}
`;

const loosen = (table: string, ids: string) => `INSERT INTO loose_${table} ${ids} ON CONFLICT DO NOTHING;`;
const loosenRaws = (row: string) => loosen('raws', `SELECT id FROM photos WHERE raw = 1 AND shot = ${row}.shot`);
const revise = (row: string) => `UPDATE photo_folders SET revision = revision + 1 WHERE id = ${row}.folder_id;`;
const loosenOldPicture = loosen('pictures', 'SELECT old.picture_id WHERE old.picture_id NOTNULL');

/** What a change may have left to do, so that an update need not look through the whole library for it. */
const LOOSE_ENDS = `
  -- Pictures and texts that may be unused, and RAWs whose twins may have come or gone.
  CREATE TABLE loose_pictures (id INTEGER PRIMARY KEY) STRICT;
  CREATE TABLE loose_texts (id INTEGER PRIMARY KEY) STRICT;
  CREATE TABLE loose_raws (id INTEGER PRIMARY KEY) STRICT;

  CREATE TRIGGER picture_added AFTER INSERT ON pictures BEGIN ${loosen('pictures', 'VALUES (new.id)')} END;
  CREATE TRIGGER caption_removed AFTER DELETE ON captions BEGIN ${loosen('texts', 'VALUES (old.text_id)')} END;
  CREATE TRIGGER photo_added AFTER INSERT ON photos BEGIN
    DELETE FROM loose_pictures WHERE id = new.picture_id; ${loosenRaws('new')} ${revise('new')}
  END;
  CREATE TRIGGER photo_removed AFTER DELETE ON photos BEGIN ${loosenOldPicture} ${loosenRaws('old')} ${revise('old')} END;
  CREATE TRIGGER photo_changed AFTER UPDATE OF picture_id ON photos BEGIN ${loosenOldPicture} END;
  CREATE TRIGGER photo_moved AFTER UPDATE OF path ON photos WHEN old.path != new.path BEGIN
    ${revise('old')} ${revise('new')}
  END;
  CREATE TRIGGER shot_changed AFTER UPDATE OF shot, picture_id ON photos WHEN new.raw = 0 OR old.raw = 0 BEGIN
    ${loosenRaws('old')} ${loosenRaws('new')}
  END;
  CREATE TRIGGER raw_changed AFTER UPDATE OF shot, picture_id, offline ON photos WHEN new.raw = 1 BEGIN
    ${loosen('raws', 'VALUES (new.id)')}
  END;
`;

export const SCHEMA = FOLDERS + PHOTOS + KEPT + DERIVED + LOOSE_ENDS;

/** What lasts only while the catalogue is open. */
export const TEMPORARY_SCHEMA = `
  PRAGMA temp_store = MEMORY;
  CREATE VIRTUAL TABLE temp.word_fields USING fts5vocab(main, words, col);
`;

/** Thumbnails are most of the bytes and can be made again, so they have a file of their own. */
export const THUMBNAIL_SCHEMA = `
  PRAGMA thumbnails.auto_vacuum = FULL;
  PRAGMA thumbnails.journal_mode = WAL;
  PRAGMA thumbnails.synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS thumbnails.jpegs (picture_id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL) STRICT;
`;
