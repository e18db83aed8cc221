CREATE TABLE "run_chunks" (
	"run_id" text NOT NULL,
	"position" bigint NOT NULL,
	"revisions" text NOT NULL,
	CONSTRAINT "run_chunks_run_id_position_pk" PRIMARY KEY("run_id","position")
);
--> statement-breakpoint
ALTER TABLE "run_chunks" ADD CONSTRAINT "run_chunks_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;