import { execFileSync } from "node:child_process";

/** Runs a program and returns what it printed. If it fails, that is shown and the script stops. */
export function runCommand(program: string, args: readonly string[], cwd = "."): string {
  try {
    return execFileSync(program, args, {
      cwd,
      encoding: "utf8",
      stdio: ["ignore", "pipe", "pipe"],
    });
  } catch (error) {
    const { stdout, stderr } = error as { stdout?: string; stderr?: string };
    console.error(`${[program, ...args].join(" ")} failed:\n${stdout}${stderr}`);
    return process.exit(1);
  }
}
