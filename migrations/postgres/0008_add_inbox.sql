CREATE TABLE "dismissals" (
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "dismissals_project_id_log_id_pk" PRIMARY KEY("project_id","log_id")
);
--> statement-breakpoint
CREATE TABLE "promotions" (
	"seq" bigserial PRIMARY KEY NOT NULL,
	"project_id" bigint NOT NULL,
	"log_id" text NOT NULL,
	"dataset_id" bigint NOT NULL,
	"case_id" text NOT NULL,
	"attached" boolean NOT NULL,
	"author" text,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "dismissals" ADD CONSTRAINT "dismissals_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "promotions" ADD CONSTRAINT "promotions_dataset_id_datasets_id_fk" FOREIGN KEY ("dataset_id") REFERENCES "public"."datasets"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "promotions_log" ON "promotions" USING btree ("project_id","log_id","dataset_id");--> statement-breakpoint
CREATE INDEX "promotions_case" ON "promotions" USING btree ("dataset_id","case_id");