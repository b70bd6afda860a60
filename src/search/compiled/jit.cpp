#include "search/compiled/jit.hpp"

#include <dlfcn.h>

#include <bit>
#include <cstdlib>
#include <mutex>

namespace winproof::compiled {
namespace {

#ifdef __aarch64__
constexpr const char* target = "AArch64";
#else
constexpr const char* target = "X86";
#endif

// Every handle of LLVM's C interface is an opaque pointer.
using Handle = void*;

// LLVM would abort, as it does when it can select no instruction.
[[noreturn]] void on_fatal_error(const char* reason) {
  const std::string_view text = reason;
  throw CompilerFailed(std::string(text.substr(0, text.find('\n'))));
}

class Llvm {
 public:
  Llvm() {
    const char* chosen = std::getenv("WINPROOF_LLVM");
    library_ = dlopen(chosen != nullptr ? chosen : WINPROOF_LLVM_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    if (library_ == nullptr) throw CompilerFailed(dlerror());
    for (const char* part : {"TargetInfo", "Target", "TargetMC", "AsmPrinter"}) {
      call(std::string("LLVMInitialize") + target + part);
    }
    call("LLVMInstallFatalErrorHandler", &on_fatal_error);
  }

  template <typename Result = void, typename... Parameters>
  auto function(const std::string& name) const {
    void* symbol = dlsym(library_, name.c_str());
    if (symbol == nullptr) throw CompilerFailed("the LLVM library lacks " + name);
    return std::bit_cast<Result (*)(Parameters...)>(symbol);
  }

  template <typename Result = void, typename... Parameters>
  Result call(const std::string& name, Parameters... arguments) const {
    return function<Result, Parameters...>(name)(arguments...);
  }

  // For the functions that return an LLVMErrorRef.
  template <typename... Parameters>
  void attempt(const std::string& name, Parameters... arguments) const {
    if (Handle error = call<Handle>(name, arguments...)) {
      fail(call<char*>("LLVMGetErrorMessage", error), "LLVMDisposeErrorMessage");
    }
  }

  [[noreturn]] void fail(char* message, const std::string& disposer) const {
    const std::string text = message;
    call(disposer, message);
    throw CompilerFailed(text);
  }

 private:
  void* library_ = nullptr;
};

Handle parsed(const Llvm& llvm, Handle context, const std::string& text) {
  Handle buffer = llvm.call<Handle>("LLVMCreateMemoryBufferWithMemoryRangeCopy", text.data(),
                                    text.size(), "rules");
  Handle module = nullptr;
  char* message = nullptr;
  if (llvm.call<int>("LLVMParseIRInContext", context, buffer, &module, &message) != 0) {
    llvm.fail(message, "LLVMDisposeMessage");
  }
  return module;
}

}  // namespace

MachineCode::MachineCode(const Listing& listing) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  static const Llvm llvm;
  Handle context = llvm.call<Handle>("LLVMContextCreate");
  Handle jit = nullptr;
  llvm.attempt("LLVMOrcCreateLLJIT", &jit, Handle{});

  Handle module = parsed(llvm, context, listing.text);
  // ORC wants a context of its own to lock, though only this thread uses the module.
  Handle guard = llvm.call<Handle>("LLVMOrcCreateNewThreadSafeContext");
  Handle guarded = llvm.call<Handle>("LLVMOrcCreateNewThreadSafeModule", module, guard);
  llvm.call("LLVMOrcDisposeThreadSafeContext", guard);
  llvm.attempt("LLVMOrcLLJITAddLLVMIRModule", jit,
               llvm.call<Handle>("LLVMOrcLLJITGetMainJITDylib", jit), guarded);
  std::uint64_t address = 0;
  llvm.attempt("LLVMOrcLLJITLookup", jit, &address, function_name);
  function_ = std::bit_cast<RowFunction>(address);
  // Only now: after a fatal error, LLVM's objects are not safe to destroy.
  context_ = {context, llvm.function<void, Handle>("LLVMContextDispose")};
  jit_ = {jit, llvm.function<Handle, Handle>("LLVMOrcDisposeLLJIT")};
}

}  // namespace winproof::compiled
