// The core's messages name things as C++ and the command do. These give them the names that they have here.

function camelCase(name: string): string {
  return name.replace(/[_-]([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

/** What stands in quotes is the user's own text, and stays as it is. */
export function inJavaScript(message: string): string {
  return message.replace(/\B'.*?'\B|".*?"|\b([a-z]+(?:_[a-z]+)+)\b/gs, (all, name?: string) =>
    name ? camelCase(name) : all,
  );
}

/** Paths, and the keys of scenes and rules files, are the same in every language. Only the options differ. */
export function aboutFiles(message: string): string {
  return message
    .replace(/\b(one-way|trigger-per-cell)(?=: ")/, camelCase)
    .replace(/ with --collision\b/, ' with the option collision');
}
