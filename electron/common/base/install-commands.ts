/** The one command that installs a tool, on each system. */
const commandOn =
  (commands: { linux: string } & Record<string, string>) =>
  (platform: string): string =>
    commands[platform] ?? commands.linux;

export const cmakeCommand = commandOn({
  linux: 'sudo apt install cmake',
  darwin: 'brew install cmake',
  win32: 'winget install Kitware.CMake',
});

/** A C++ compiler, with its library and linker. */
export const cppToolsCommand = commandOn({
  linux: 'sudo apt install build-essential',
  darwin: 'xcode-select --install',
  // Without the workload, this installs no compiler.
  win32:
    'winget install Microsoft.VisualStudio.2022.BuildTools --override "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"',
});

export const clangCommand = commandOn({
  linux: 'sudo apt install clang',
  darwin: 'brew install llvm',
  win32: 'winget install LLVM.LLVM',
});
