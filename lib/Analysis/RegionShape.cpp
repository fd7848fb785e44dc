#include "RegionShape.h"
#include "Markers.h"
#include "apb/Analysis/SourceBody.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace apb {

static constexpr StringLiteral OwnMetadata = "apb.own";
/// Further calls stay calls, which rules the region out.
static constexpr unsigned InlineLimit = 32;

/// Puts a loop from 0 to \p Last around the code from \p First on. \p Ends are
/// the blocks that finish an iteration, by a jump to \p Next.
static void addCounter(LoopBlocks &Copy, BasicBlock &First,
                       ArrayRef<BasicBlock *> Ends, BasicBlock &Next,
                       Value &Last) {
  Function &F = *First.getParent();
  BasicBlock *Header = BasicBlock::Create(F.getContext(), "", &F);
  BasicBlock *Latch = BasicBlock::Create(F.getContext(), "", &F);
  for (BasicBlock *End : Ends)
    End->getTerminator()->replaceSuccessorWith(&Next, Latch);
  IRBuilder<> At(Header);
  PHINode *Counter = At.CreatePHI(At.getInt64Ty(), 2);
  for (BasicBlock *Before : to_vector(predecessors(&First))) {
    Before->getTerminator()->replaceSuccessorWith(&First, Header);
    Counter->addIncoming(At.getInt64(0), Before);
  }
  At.CreateCondBr(
      At.CreateICmpSLE(Counter, At.CreateZExt(&Last, At.getInt64Ty())), &First,
      Copy.Exit);
  At.SetInsertPoint(Latch);
  Counter->addIncoming(At.CreateNSWAdd(Counter, At.getInt64(1)), Latch);
  At.CreateBr(Header);
  Copy.Header = Header;
  Copy.Body = &First;
}

/// Leaving the loop becomes ending an iteration. The test of a `while` goes,
/// because the guard repeats it for the first iteration.
static void makeOpenEnded(LoopBlocks &Copy, bool IsWhile) {
  DominatorTree Dominators(*Copy.Header->getParent());
  BasicBlock *Latch =
      *find_if(predecessors(Copy.Header), [&](const BasicBlock *From) {
        return Dominators.dominates(Copy.Header, From);
      });
  BasicBlock *Step =
      IsWhile ? SplitBlock(Latch, Latch->getTerminator()) : Latch;
  for (BasicBlock *From : to_vector(predecessors(Copy.Exit))) {
    Instruction *Branch = From->getTerminator();
    bool IsTest =
        IsWhile && (From == Step || !Dominators.dominates(Copy.Body, From));
    if (IsTest)
      ReplaceInstWithInst(Branch, BranchInst::Create(Branch->getSuccessor(
                                      Branch->getSuccessor(0) == Copy.Exit)));
    else
      Branch->replaceSuccessorWith(Copy.Exit, Step);
  }
  addCounter(Copy, *Copy.Header, Step, *Copy.Header, *Copy.Unknown);
}

std::vector<const SourceVariable *> entryVariables(const RegionKernel &Kernel) {
  StringSet<> Names;
  for (const Section &Part : Kernel.Own->Sections) {
    Names.insert(Part.Name);
    for (const Expr *E : {&Part.Lower, &Part.Length, &Part.Stride})
      forEachSymbol(*E, [&](const Symbol &S) { Names.insert(S.Name); });
  }
  std::vector<const SourceVariable *> Found;
  for (const SourceVariable &V : Kernel.Loop->Visible)
    if (!V.FromInitializer && Names.contains(V.Name))
      Found.push_back(&V);
  return Found;
}

static void markOwn(Function &F) {
  for (BasicBlock &Block : F)
    Block.getTerminator()->setMetadata(OwnMetadata,
                                       MDNode::get(F.getContext(), {}));
}

bool isRegionsOwn(const Loop &L) {
  return L.getHeader()->getTerminator()->hasMetadata(OwnMetadata);
}

static ScratchFunction markedCopy(Function &Callee, const Region &Code) {
  ValueToValueMapTy Map;
  ScratchFunction Copy = makeScratch(CloneFunction(&Callee, Map));
  for (auto [Number, Kernel] : enumerate(Code.Kernels)) {
    if (Kernel.Callee != &Callee)
      continue;
    auto *Start = cast<BasicBlock>(Map[Kernel.Loop->Start]);
    IRBuilder<> At(Start, Start->getFirstInsertionPt());
    SmallVector<Value *> Operands = {At.getInt64(Number)};
    for (const SourceVariable *V : entryVariables(Kernel)) {
      Value *Storage =
          isa<GlobalValue>(V->Storage) ? V->Storage : &*Map[V->Storage];
      Type *Held = scalarTypeOf(*Storage);
      Operands.push_back(Held ? At.CreateLoad(Held, Storage) : Storage);
    }
    addMarker(At, Marker::Entry, Operands);
  }
  removeErrorPaths(*Copy);
  dropPlaces(*Copy);
  markOwn(*Copy);
  return Copy;
}

static void inlineCallees(Function &F, const Region &Code) {
  for (unsigned Count = 0; Count < InlineLimit; ++Count) {
    auto Next = find_if(instructions(F), [&](const Instruction &I) {
      return isa<CallInst>(I) &&
             is_contained(Code.Callees, cast<CallInst>(I).getCalledFunction());
    });
    if (Next == inst_end(F))
      return;
    auto &Call = cast<CallInst>(*Next);
    Function &Callee = *Call.getCalledFunction();
    ScratchFunction Copy = markedCopy(Callee, Code);
    Call.setCalledFunction(Copy.get());
    InlineFunctionInfo Info;
    if (!InlineFunction(Call, Info, /*MergeAttributes=*/false, nullptr,
                        /*InsertLifetime=*/false)
             .isSuccess())
      return Call.setCalledFunction(&Callee);
  }
}

void reshapeRegion(const Region &Code, LoopBlocks &Copy) {
  Function &F = *Copy.Header->getParent();
  if (Code.Loops.size() > 1)
    addCounter(Copy, *Copy.Start, to_vector(predecessors(Copy.Exit)),
               *Copy.Exit, *ConstantInt::get(Copy.Unknown->getType(), 0));
  else if (!isCounted(*Code.Loops.front()))
    makeOpenEnded(Copy, Code.Loops.front()->Statements->Ends ==
                            SourceBody::Ending::While);
  markOwn(F);
  inlineCallees(F, Code);
}

} // namespace apb
