// What the commands do when they are given a 3D model or a rig in place of 2D art.
#ifndef CLI_RIGS_H
#define CLI_RIGS_H

#include "command.h"
#include "compile/rig/sight.h"
#include "inspect/audit/audit.h"

// Whether any of the files is a model or a rig.
bool cli_has_rig_input(const cli_call *call);

// Each takes a model, a rig, or one of each. A model alone gets a rig fitted to it.
hb_status cli_bake_rig(cli_call *call, hb_error *error);
hb_status cli_show_rig(cli_call *call, hb_error *error);
hb_status cli_info_rig(cli_call *call, hb_error *error);

// Takes its role and limits from `asked`.
hb_status cli_audit_rig(cli_call *call, const art_audit *asked, hb_error *error);

// A call's files, loaded.
typedef struct cli_rig_job {
    const char *model_path, *rig_path; // Either may be NULL.
    art_model model;
    hb_rig *rig;
    art_puppet puppet; // Open if there is a model.
} cli_rig_job;

// The caller closes the job, even on failure.
hb_status cli_open_rig_job(cli_call *call, bool needs_model, cli_rig_job *job, hb_error *error);
void cli_close_rig_job(cli_rig_job *job);

#endif
