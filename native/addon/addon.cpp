// The addon's functions. electron/engine/addon/addon.ts says what each one takes and returns.
#include <napi.h>

#include <algorithm>
#include <span>

#include "addon/extra_exports.h"
#include "addon/from_js.h"
#include "addon/later.h"
#include "addon/program_exports.h"
#include "core/shared_library.h"
#include "core/simd/dispatch.h"
#include "runs/printed.h"
#include "runs/solution_run.h"

namespace ws::addon {
namespace {

// Neither is ever destroyed: the worker may be in the middle of a job when the process exits.
Workbench& workbench = *new Workbench;
std::vector<KeptPicture>& pictures = *new std::vector<KeptPicture>;

int handleOf(Arguments args) { return static_cast<int>(integerFrom(args[0])); }

// The same, for a job on the run whose handle is the first argument.
template <class Job>
Napi::Value laterOnRun(Arguments args, Job job) {
  return later(args, [handle = handleOf(args), job] { return job(workbench.run(handle)); });
}

Napi::Value listVariants(Arguments args) {
  constexpr const char* kKinds[] = {"cpu", "simple", "fixed", "calls"};
  std::vector<Napi::Value> rows;
  for (const Experiment& experiment : experiments()) {
    for (const Variant& variant : experiment.variants) {
      Fields row(args.Env());
      row("experiment", experiment.name);
      row("name", variant.name);
      row("kind", kKinds[static_cast<int>(variant.kind)]);
      row("summary", variant.summary);
      row("sources", variant.sources);
      row("ownStream", false);
      row("built", findCode(experiment.name, variant.name) != nullptr);
      rows.push_back(row);
    }
  }
  return toJs(args.Env(), rows);
}

std::span<uint8_t> arrayOnHost(int64_t index) {
  Problem& problem = workbench.problem();
  const auto bytes = static_cast<size_t>(problem.layout.arrays.at(index).bytes());
  return {problem.array(static_cast<size_t>(index)).at<uint8_t>(Place::Host), bytes};
}

// The problem must stay open until this has answered.
Napi::Value readArray(Arguments args) {
  return later(
      args, [index = integerFrom(args[0])] { return arrayOnHost(index); },
      [](Napi::Env env, std::span<uint8_t> bytes) {
        auto copy = Napi::Uint8Array::New(env, bytes.size());
        std::copy(bytes.begin(), bytes.end(), copy.Data());
        return copy;
      });
}

Napi::Value writeArray(Arguments args) {
  const auto given = args[1].As<Napi::Uint8Array>();
  const auto bytes =
      std::make_shared<std::vector<uint8_t>>(given.Data(), given.Data() + given.ByteLength());
  return later(args, [index = integerFrom(args[0]), bytes] {
    const std::span<uint8_t> array = arrayOnHost(index);
    std::copy_n(bytes->begin(), std::min(bytes->size(), array.size()), array.begin());
  });
}

Napi::Value inspect(Arguments args) {
  const RunSpec spec = specFrom(args[0]);
  const Variant& variant = variantOf(spec);
  Fields facts(args.Env());
  facts("footprint", footprintOf(spec));
  const auto sms = static_cast<int>(integerFrom(args[1]));
  if (variant.geometry) facts("launch", variant.geometry(spec.params, sms));
  if (variant.needs) facts("needs", variant.needs(spec.params));
  return facts;
}

Napi::Value open(Arguments args) {
  return later(
      args, [spec = specFrom(args[0]), redZoneBytes = static_cast<size_t>(integerFrom(args[1])),
             hasGpu = args[2].ToBoolean().Value()] { workbench.open(spec, redZoneBytes, hasGpu); });
}

Napi::Value begin(Arguments args) {
  const Poison poison = textFrom(args[1]) == "ordinary" ? Poison::Ordinary : Poison::Impossible;
  std::optional<size_t> probe;
  if (args[2].IsNumber()) probe = integerFrom(args[2]);
  return later(args, [=, handle = handleOf(args)] { workbench.begin(handle, poison, probe); });
}

Napi::Value work(Arguments args) {
  const Range units{integerFrom(args[1]), integerFrom(args[2])};
  return laterOnRun(args, [units](Run& run) {
    job::throwIfCancelled();
    return run.work(units);
  });
}

Napi::Value tally(Arguments args) {
  return laterOnRun(args, [](Run& run) {
    run.collect();
    return workbench.problem().tally();
  });
}

template <auto kPass>
Napi::Value paced(Arguments args) {
  return laterOnRun(args, [pace = paceFrom(args[1])](Run& run) { return (run.*kPass)(pace); });
}

Napi::Value writers(Arguments args) {
  return laterOnRun(args, [pace = paceFrom(args[1]), window = windowFrom(args[2])](Run& run) {
    return Writers{run.writers(window, pace), run.writerLines(window)};
  });
}

Napi::Value blockTimes(Arguments args) {
  return laterOnRun(args, [pace = paceFrom(args[1]), most = integerFrom(args[2])](Run& run) {
    return run.blockTimes(most, pace);
  });
}

Napi::Value keepPicture(Arguments args) {
  const bool traced = args[3].ToBoolean();
  return laterOnRun(args, [=, pace = paceFrom(args[1]), whole = windowFrom(args[2])](Run& run) {
    KeptPicture picture = workbench.keepPicture();
    if (traced) picture.all = {run.writers(whole, pace), run.writerLines(whole)};
    pictures.push_back(std::move(picture));
    return pictures.size() - 1;
  });
}

Napi::Value keptTile(Arguments args) {
  return later(args, [picture = handleOf(args), window = windowFrom(args[1])] {
    return pictures.at(picture).tile(window);
  });
}

Napi::Value keptWriters(Arguments args) {
  return later(args, [picture = handleOf(args), window = windowFrom(args[1])] {
    return pictures.at(picture).writers(window);
  });
}

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  worker = new Worker(env);
  const auto offer = [&](const char* name, auto function) {
    exports.Set(name, Napi::Function::New(
                          env,
                          [function](Arguments args) {
                            try {
                              return function(args);
                            } catch (const Error& error) {
                              throw Napi::Error::New(args.Env(), error.what());
                            }
                          },
                          name));
  };

  // These answer at once.
  offer("configure", [](Arguments args) {
    settings() = settingsFrom(args[0]);
    PrintCapture::prepare();
  });
  offer("simdLevel", [](Arguments args) { return toJs(args.Env(), simdLevelName()); });
  offer("variants", listVariants);
  offer("sources", [](Arguments args) { return toJs(args.Env(), sourceFiles()); });
  offer("inspect", inspect);
  offer("setCancelled", [](Arguments args) { job::setCancelled(args[0].ToBoolean()); });
  offer("progress", [](Arguments args) { return toJs(args.Env(), job::progress()); });

  offer("printed", [](Arguments args) { return toJs(args.Env(), PrintCapture::text()); });

  // The device.
  offer("describeCuda", [](Arguments args) {
    return later(args, [] {
      gpu::CudaFacts facts = gpu::describe();
      facts.libraries.push_back(nvrtc::describe());
      return facts;
    });
  });
  offer("loadLibrary", [](Arguments args) {
    return later(args, [name = textFrom(args[0]), file = textFrom(args[1])] {
      return (toolkitLibrary(name) = SharedLibrary({file})).loaded();
    });
  });
  offer("compile", [](Arguments args) {
    return later(args, [order = orderFrom(args[0])] { return nvrtc::compile(order); });
  });
  offer("selectGpu", [](Arguments args) {
    return later(args,
                 [ordinal = static_cast<int>(integerFrom(args[0]))] { gpu::select(ordinal); });
  });
  offer("freeGpuBytes", [](Arguments args) { return later(args, gpu::freeBytes); });
  offer("throttleReasons", [](Arguments args) { return later(args, gpu::throttleReasons); });
  offer("kernelFacts", [](Arguments args) {
    return later(args, [spec = specFrom(args[0])] { return Workbench::kernelFacts(spec); });
  });

  // The open problem.
  offer("open", open);
  offer("close", [](Arguments args) { return later(args, [] { workbench.close(); }); });
  offer("prepare", [](Arguments args) {
    return later(args, [spec = specFrom(args[0])] { return workbench.prepare(spec); });
  });
  offer("tile", [](Arguments args) {
    return later(args, [window = windowFrom(args[0])] { return workbench.problem().tile(window); });
  });
  offer("probeCount", [](Arguments args) {
    return later(args, [] { return workbench.problem().probes().size(); });
  });
  offer("markProbeMisses", [](Arguments args) {
    return later(args,
                 [probe = integerFrom(args[0])] { workbench.problem().markProbeMisses(probe); });
  });

  // Pictures, which outlast their problems.
  offer("keepPicture", keepPicture);
  offer("keptTile", keptTile);
  offer("keptWriters", keptWriters);
  offer("forgetPictures", [](Arguments args) { return later(args, [] { pictures.clear(); }); });

  // A run on the emulator.
  offer("outline", [](Arguments args) {
    return later(args, [ptx = textFrom(args[0]), entry = textFrom(args[1])] {
      return outlineOf(ptx, entry);
    });
  });
  offer("setScope", [](Arguments args) {
    return later(args, [handle = handleOf(args), scope = scopeFrom(args[1])] {
      workbench.emulatedRun(handle).setScope(scope);
    });
  });
  offer("stopped", [](Arguments args) {
    return later(args,
                 [handle = handleOf(args)] { return workbench.emulatedRun(handle).stopped(); });
  });
  offer("facts", [](Arguments args) {
    return later(args, [handle = handleOf(args)] { return workbench.emulatedRun(handle).facts(); });
  });

  // One run.
  offer("release", [](Arguments args) {
    return later(args, [handle = handleOf(args)] { workbench.release(handle); });
  });
  offer("units", [](Arguments args) { return laterOnRun(args, std::mem_fn(&Run::units)); });
  offer("begin", begin);
  offer("work", work);
  offer("readArray", readArray);
  offer("writeArray", writeArray);
  offer("prepareSolution", [](Arguments args) {
    return later(args, [spec = specFrom(args[0])] {
      return workbench.adopt(spec, std::make_unique<SolutionRun>(workbench.problem()));
    });
  });
  offer("tally", tally);
  offer("verify", [](Arguments args) {
    return later(args, [handle = handleOf(args)] { return workbench.verify(handle); });
  });
  offer("adoptReference", [](Arguments args) {
    return later(args, [handle = handleOf(args)] { return workbench.adoptReference(handle); });
  });
  offer("answer", [](Arguments args) {
    return later(args, [] { return workbench.referencedProblem().answer(); });
  });
  offer("adoptAnswer", [](Arguments args) {
    const auto given = args[0].As<Napi::Uint8Array>();
    const auto* first = reinterpret_cast<const std::byte*>(given.Data());
    return later(args, [answer = std::vector(first, first + given.ByteLength())] {
      workbench.referencedProblem().adoptAnswer(answer);
    });
  });
  offer("repeats", [](Arguments args) {
    return later(args, [handle = handleOf(args)] { return workbench.repeats(handle); });
  });
  offer("checkProbe", [](Arguments args) {
    return later(args, [handle = handleOf(args), probe = integerFrom(args[1])] {
      return workbench.checkProbe(handle, probe);
    });
  });
  offer("copies", [](Arguments args) { return laterOnRun(args, std::mem_fn(&Run::copies)); });
  offer("workEndToEnd", paced<&Run::workEndToEnd>);
  offer("sampleKernel", paced<&Run::sampleKernel>);
  offer("sampleEndToEnd", paced<&Run::sampleEndToEnd>);
  offer("sampleUnsynchronised", paced<&Run::sampleUnsynchronised>);
  offer("profile", paced<&Run::profile>);
  offer("writers", writers);
  offer("blockTimes", blockTimes);

  for (const auto& [name, function] : programExports()) offer(name.c_str(), function);
  for (const auto& [name, function] : extraExports()) offer(name.c_str(), function);
  return exports;
}

}  // namespace

NODE_API_MODULE(warpscope, initialise)

}  // namespace ws::addon
