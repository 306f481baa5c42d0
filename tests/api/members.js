// Prints, as JSON, the members of each type that the npm package exports, and under "" the names of its exports.
import ts from 'typescript';

const entries = ['dist/types/index.d.ts', 'dist/types/check.d.ts'];
const program = ts.createProgram(entries, { target: ts.ScriptTarget.ES2022, strict: true, types: [] });
const checker = program.getTypeChecker();
const exported = entries.flatMap((entry) =>
  checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
);

function membersOf(name) {
  const symbol = name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name;
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  if (type.isUnion()) {
    return type.types.filter((part) => part.isStringLiteral()).map((word) => word.value);
  }
  return [type, checker.getTypeOfSymbol(symbol)].flatMap((side) => side.getProperties().map((member) => member.name));
}

const members = Object.fromEntries(exported.map((symbol) => [symbol.name, membersOf(symbol)]));
console.log(JSON.stringify({ ...members, '': Object.keys(members) }));
