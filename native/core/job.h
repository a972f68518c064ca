// Progress and cancellation of the job on the worker thread. Any thread may call these.
#pragma once

namespace ws::job {

void setCancelled(bool cancelled);
void throwIfCancelled();

// How far the current step has come, from 0 to 1.
void setProgress(double fraction);
double progress();

}  // namespace ws::job
