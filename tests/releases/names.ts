// What programs name, as { "parent > child": whether its parent requires it }.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import ts from "typescript";
import { findPython, PYTHON_SDK } from "../../scripts/python.js";
import { ROOT } from "../../scripts/tools.js";
import { createProgram } from "../../server/cli/program.ts";

export function commandNames(command = createProgram(), path = command.name()) {
  const names = { [path]: false };
  const add = (name, isRequired, { argChoices = [], variadic }) => {
    names[`${path} > ${name}`] = isRequired;
    for (const choice of [...argChoices, ...(variadic ? ["several"] : [])])
      names[`${path} > ${name} > ${choice}`] = false;
  };
  for (const [index, one] of command.registeredArguments.entries())
    add(`argument ${index + 1}`, one.required, one);
  for (const option of command.options) {
    for (const flag of [option.short, option.long].filter(Boolean)) {
      add(flag, option.mandatory, option);
      if (option.required || option.optional) names[`${path} > ${flag} > value`] = option.required;
    }
  }
  for (const child of command.commands)
    for (const name of [child.name(), ...child.aliases()])
      Object.assign(names, commandNames(child, `${path} > ${name}`));
  return names;
}

export function typescriptNames() {
  const entry = join(ROOT, "sdk", "typescript", "index.ts");
  const options = { lib: ["lib.es5.d.ts"], types: [], strict: true, module: ts.ModuleKind.Preserve };
  const program = ts.createProgram([entry], options);
  const checker = program.getTypeChecker();
  const names = {};
  const isOwn = ({ name, declarations }) =>
    !/^(#|__|prototype$)/.test(name) &&
    declarations?.some((one) => !program.isSourceFileDefaultLibrary(one.getSourceFile()));

  /** Only what a caller passes in can be required of it. */
  function add(path, nullable, { isPassed, depth }) {
    if (depth === 0) return;
    const type = checker.getNonNullableType(nullable);
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of signature.parameters.entries()) {
        const name = `${path} > argument ${index + 1}`;
        const { valueDeclaration: declared } = parameter;
        names[name] = !isPassed && !declared.dotDotDotToken && !checker.isOptionalParameter(declared);
        add(name, checker.getTypeOfSymbol(parameter), { isPassed: !isPassed, depth: 1 });
      }
    }
    for (const member of type.getProperties().filter(isOwn)) {
      names[`${path} > ${member.name}`] = isPassed && !(member.flags & ts.SymbolFlags.Optional);
      add(`${path} > ${member.name}`, checker.getTypeOfSymbol(member), { isPassed, depth: depth - 1 });
    }
  }

  for (const exported of checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(entry)),
  )) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    names[exported.name] = false;
    for (const type of [checker.getTypeOfSymbol(symbol), checker.getDeclaredTypeOfSymbol(symbol)])
      add(exported.name, type, { isPassed: false, depth: 2 });
    // A mere type does not say who makes its values. What is required shows where a function takes one.
    if (!(symbol.flags & ts.SymbolFlags.Value))
      for (const name of Object.keys(names)) names[name] &&= !name.startsWith(`${exported.name} > `);
  }
  return names;
}

export function pythonNames() {
  const args = [join(ROOT, "tests", "releases", "names.py"), join(PYTHON_SDK, "src", "thumbwheel")];
  return JSON.parse(execFileSync(findPython(), args, { encoding: "utf8" }));
}
