// The memory models, each as the relations of its published definition.

#include "Execution.h"

namespace apb::mixtest {

Set Execution::with(unsigned Tags) const {
  Set Result;
  for (unsigned At = 0; At < Events.size(); ++At)
    if ((Events[At].Of->Tags & Tags) == Tags)
      Result.add(At);
  return Result;
}

// RC11: Lahav, Vafeiadis, Kang, Hur and Dreyer, "Repairing Sequential
// Consistency in C/C++11". Its sb is Po here, its mo Co, and its rb Fr.

static Relation happensBefore(const Execution &X) {
  Relation Rs = X.W * (X.Po & X.Loc).optional() * (X.W & X.with(Atomic)) *
                (X.Rf * X.Rmw).star();
  Relation Sw = X.with(Release) * (X.F * X.Po).optional() * Rs * X.Rf *
                X.with(Atomic) * (X.Po * X.F).optional() * X.with(Acquire);
  return (X.Po | Sw).plus();
}

static bool rc11WithLoadBuffering(const Execution &X) {
  Set Sc = X.with(SeqCst), FSc = X.F & Sc;
  Relation Hb = happensBefore(X);
  Relation Eco = (X.Rf | X.Co | X.Fr).plus();
  Relation PoElsewhere = X.Po - X.Loc;
  Relation Scb =
      X.Po | PoElsewhere * Hb * PoElsewhere | (Hb & X.Loc) | X.Co | X.Fr;
  Relation PscBase =
      Sc * (FSc * Hb).optional() * Scb * (Hb * FSc).optional() * Sc;
  Relation PscF = FSc * (Hb | Hb * Eco * Hb) * FSc;
  return (Hb * Eco.optional()).irreflexive() && // Coherence.
         (X.Rmw & X.Fr * X.Co).empty() &&       // Atomicity.
         (PscBase | PscF).acyclic();            // SC.
}

static bool rc11(const Execution &X) {
  return (X.Po | X.Rf).acyclic() && // No thin air.
         rc11WithLoadBuffering(X);
}

bool hasRace(const Execution &X) {
  Relation Hb = happensBefore(X);
  Relation Conflict = (X.W * X.Loc | X.Loc * X.W) & X.Ext;
  Set Atomics = X.with(Atomic);
  return !(Conflict - Atomics * Conflict * Atomics - Hb - Hb.inverse()).empty();
}

// What all the machines demand.

static bool isCoherentAndAtomic(const Execution &X) {
  return ((X.Po & X.Loc) | X.Rf | X.Co | X.Fr).acyclic() &&
         (X.Rmw & (X.Fr & X.Ext) * (X.Co & X.Ext)).empty();
}

/// The pairs with a fence of \p Tags between them.
static Relation fenced(const Execution &X, unsigned Tags) {
  return X.Po * (X.F & X.with(Tags)) * X.Po;
}

// x86-TSO, in the axiomatic form of herd's x86tso.cat.

static bool tso(const Execution &X) {
  Set M = X.R | X.W, L = X.with(Locked);
  Relation Ppo = X.R * X.Po * M | X.W * X.Po * X.W;
  Relation Implied = M * X.Po * L | L * X.Po * M;
  Relation Ghb = Ppo | Implied | M * fenced(X, OrdersAll) * M | (X.Rf & X.Ext) |
                 X.Fr | X.Co;
  return isCoherentAndAtomic(X) && (Ghb * X.Si).acyclic();
}

// Armv8, for AArch64 and AArch32: Deacon and Alglave's aarch64.cat.

static bool armv8(const Execution &X) {
  Set A = X.R & X.with(Acquire | SeqCst), Q = X.R & X.with(Acquire);
  Set L = X.W & X.with(Release);
  Relation PoLoc = X.Po & X.Loc;
  Relation Amo = X.with(Locked) * X.Rmw;
  Relation Lrs = X.W * (PoLoc - PoLoc * X.W * PoLoc) * X.R;
  Relation Lws = PoLoc * X.W;
  Relation Obs = (X.Rf | X.Fr | X.Co) & X.Ext;
  Relation Dob =
      X.Addr | X.Data | X.Ctrl * X.W |
      (X.Ctrl | X.Addr * X.Po) * X.with(InstructionBarrier) * X.Po * X.R |
      X.Addr * X.Po * X.W | (X.Addr | X.Data) * Lrs;
  Relation Aob = X.Rmw | X.Rmw.range() * Lrs * (A | Q);
  Relation Bob = fenced(X, OrdersAll) | (A * Amo * L).range() * X.Po |
                 L * X.Po * A |
                 (X.R - X.with(NoReturn)) * fenced(X, OrdersRR | OrdersRW) |
                 (A | Q) * X.Po | X.W * fenced(X, OrdersWW) * X.W | X.Po * L;
  Relation Lob = Lws * X.Si | Dob | Aob | Bob;
  Relation Ob = Obs * X.Si | (X.R | X.W) * Lob * (X.R | X.W);
  return isCoherentAndAtomic(X) && Ob.acyclic();
}

// RVWMO: the RISC-V manual's thirteen rules of preserved program order.

static bool riscv(const Execution &X, Set Aq, Set Rl, Set RCsc) {
  Set M = X.R | X.W;
  Relation PoLoc = X.Po & X.Loc, Rfe = X.Rf & X.Ext, Rfi = X.Rf - X.Ext;
  Relation Fence =
      X.R * fenced(X, OrdersRR) * X.R | X.R * fenced(X, OrdersRW) * X.W |
      X.W * fenced(X, OrdersWR) * X.R | X.W * fenced(X, OrdersWW) * X.W;
  Relation Ppo = PoLoc * X.W |                    // 1
                 (PoLoc & (X.Fr & X.Ext) * Rfe) | // 2
                 X.Rmw.range() * Rfi |            // 3
                 Fence |                          // 4
                 Aq * X.Po * M |                  // 5
                 M * X.Po * Rl |                  // 6
                 RCsc * X.Po * RCsc |             // 7
                 X.Rmw |                          // 8
                 X.Addr |                         // 9
                 X.Data |                         // 10
                 X.Ctrl * X.W |                   // 11
                 (X.Addr | X.Data) * Rfi |        // 12
                 X.Addr * X.Po * X.W;             // 13
  // The read and the write of an AMO are one memory operation.
  Relation Amo = X.with(Locked) * X.Rmw;
  Relation One = X.Si * (Amo | Amo.inverse()).optional();
  return isCoherentAndAtomic(X) &&
         (((X.Co | Rfe | X.Fr | Ppo) - One) * One).acyclic();
}

static bool rvwmo(const Execution &X) {
  return riscv(X, X.with(Acquire), X.with(Release), X.with(SeqCst));
}

/// Ztso: loads acquire and stores release, as RCpc; AMOs do both, as RCsc.
static bool rvtso(const Execution &X) {
  Set Amo = X.with(Locked);
  return riscv(X, X.R | Amo | X.with(Acquire), X.W | Amo | X.with(Release),
               Amo | X.with(SeqCst));
}

const Model RC11 = {"RC11", rc11};
const Model RC11WithLoadBuffering = {"RC11", rc11WithLoadBuffering};
const Model TSO = {"x86-TSO", tso};
const Model Armv8 = {"Armv8", armv8};
const Model RVWMO = {"RVWMO", rvwmo};
const Model RVTSO = {"RVTSO", rvtso};

const Model &modelOf(Language In) {
  switch (In) {
  case Language::C:
    return RC11;
  case Language::X86:
    return TSO;
  case Language::Arm:
  case Language::AArch64:
    return Armv8;
  case Language::RISCV32:
  case Language::RISCV64:
    return RVWMO;
  }
  llvm_unreachable("every language is handled");
}

} // namespace apb::mixtest
